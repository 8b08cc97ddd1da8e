//! From a glTF file to meshes, materials and skeletons. Points, lines, strips and fans are left out.

use std::error::Error;
use std::sync::Arc;

use gltf::material::AlphaMode;
use temblor_mesh::geometry::{Bounds, Influence, Joint, Mesh, Shape, Skeleton, Transform};
use temblor_mesh::gfx::{Image, RenderDevice};
use temblor_mesh::glam::{Affine3A, Mat4, Quat, Vec2, Vec3};
use temblor_mesh::{Alpha, GpuMesh, Joints, Material, Model, Pose, Scene};

use super::motion::{Animation, Moment};

/// One primitive of one node's mesh.
struct Primitive {
    node: usize,
    mesh: Mesh,
    material: Material,
    /// Every node is one of its joints, so that one pose serves all.
    skeleton: Option<Skeleton>,
}

/// A file's scene. Its nodes are numbered so that parents come first.
pub struct Document {
    nodes: Skeleton,
    rest: Moment,
    primitives: Vec<Primitive>,
    animations: Vec<Animation>,
}

impl Document {
    pub fn open(path: &str) -> Result<Self, Box<dyn Error>> {
        let (file, buffers, images) = gltf::import(path)?;
        let materials: Vec<Material> = file.materials().map(|source| material(&source, &images)).collect();
        let scene = file.default_scene().or(file.scenes().next()).ok_or("it has no scene")?;
        let (mut nodes, mut places) = (Vec::new(), vec![None; file.nodes().len()]);
        let mut pending: Vec<(gltf::Node<'_>, Option<u16>)> =
            scene.nodes().map(|node| (node, None)).collect();
        while let Some((node, parent)) = pending.pop() {
            let place = u16::try_from(nodes.len()).map_err(|_| "it has more than 65,536 nodes")?;
            if places[node.index()].replace(place).is_some() {
                return Err("a node has two parents".into());
            }
            pending.extend(node.children().map(|child| (child, Some(place))));
            nodes.push((node, parent));
        }
        let joint = |(node, parent): &(gltf::Node<'_>, Option<u16>)| {
            let (translation, rotation, scale) = node.transform().decomposed();
            let rest = Transform {
                translation: translation.into(),
                rotation: Quat::from_array(rotation),
                scale: scale.into(),
            };
            Joint::new(node.name().unwrap_or_default(), *parent, rest)
        };
        let hierarchy = Skeleton::new(nodes.iter().map(joint).collect())?;

        let mut primitives = Vec::new();
        for (place, (node, _)) in nodes.iter().enumerate() {
            let skin = node.skin().map(|skin| read_skin(&skin, &buffers, &hierarchy, &places)).transpose()?;
            let all = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
            for primitive in all.filter(|primitive| primitive.mode() == gltf::mesh::Mode::Triangles) {
                let mesh = read_mesh(&primitive, &buffers, skin.as_ref().map_or(&[], |(_, joints)| joints));
                mesh.check()?;
                let skeleton =
                    skin.clone().map(|(skeleton, _)| skeleton).filter(|_| !mesh.influences.is_empty());
                primitives.push(Primitive {
                    node: place,
                    mesh,
                    material: primitive
                        .material()
                        .index()
                        .map(|index| materials[index].clone())
                        .unwrap_or_default(),
                    skeleton,
                });
            }
        }
        let weights =
            nodes.iter().map(|(node, _)| node.weights().or(node.mesh().and_then(|mesh| mesh.weights())));
        let rest = Moment {
            nodes: hierarchy.rest_pose(),
            weights: weights.map(|own| own.unwrap_or_default().into()).collect(),
        };
        let animations =
            file.animations().map(|animation| Animation::read(&animation, &buffers, &places)).collect();
        Ok(Self { nodes: hierarchy, rest, primitives, animations })
    }

    /// The box around it at rest.
    pub fn bounds(&self) -> Bounds {
        let places = self.nodes.joint_matrices(&self.rest.nodes);
        let own = |Primitive { node, mesh, skeleton, .. }: &Primitive| match skeleton {
            Some(skeleton) => {
                Bounds::around(mesh.skinned_positions(&skeleton.skinning_matrices(&self.rest.nodes)))
            }
            None => mesh.bounds().transformed(places[*node]),
        };
        self.primitives.iter().map(own).reduce(Bounds::union).unwrap_or_default()
    }

    pub fn upload(&self, gpu: &RenderDevice) -> Result<Vec<Model>, temblor_mesh::Error> {
        let upload = |Primitive { mesh, material, skeleton, .. }: &Primitive| {
            let mesh = match skeleton {
                Some(skeleton) => GpuMesh::skinned(gpu, mesh, skeleton, &[])?,
                None => GpuMesh::new(gpu, mesh)?,
            };
            Model::new(gpu, mesh, std::slice::from_ref(material))
        };
        self.primitives.iter().map(upload).collect()
    }

    /// Adds what [`Self::upload`] gave, as it stands at `time` of an animation.
    pub fn add_to(
        &self,
        scene: &mut Scene,
        models: &[Model],
        transform: Affine3A,
        animation: usize,
        time: f32,
    ) {
        let mut moment = self.rest.clone();
        if let Some(number) = animation.checked_rem(self.animations.len()) {
            self.animations[number].apply(time, &mut moment);
        }
        let places = self.nodes.joint_matrices(&moment.nodes);
        for (Primitive { node, skeleton, .. }, model) in self.primitives.iter().zip(models) {
            let pose = Pose { joints: Joints::Given(&moment.nodes), ..Pose::targets(&moment.weights[*node]) };
            // A skinned mesh goes where its joints take it, wherever its node is.
            scene.add(model, if skeleton.is_some() { transform } else { transform * places[*node] }, pose);
        }
    }
}

/// The nodes with the skin's inverse binds, and the place among them of each of the skin's joints.
fn read_skin(
    skin: &gltf::Skin<'_>,
    buffers: &[gltf::buffer::Data],
    nodes: &Skeleton,
    places: &[Option<u16>],
) -> Result<(Skeleton, Vec<u16>), Box<dyn Error>> {
    let own: Option<Vec<u16>> = skin.joints().map(|joint| places[joint.index()]).collect();
    let (own, mut joints) = (own.ok_or("a joint is outside the scene")?, nodes.joints().to_vec());
    let binds = skin.reader(|buffer| Some(&buffers[buffer.index()])).read_inverse_bind_matrices();
    for (&place, bind) in own.iter().zip(binds.into_iter().flatten()) {
        joints[usize::from(place)].inverse_bind = Affine3A::from_mat4(Mat4::from_cols_array_2d(&bind));
    }
    Ok((Skeleton::new(joints)?, own))
}

fn read_mesh(primitive: &gltf::Primitive<'_>, buffers: &[gltf::buffer::Data], joints: &[u16]) -> Mesh {
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
    let positions: Vec<Vec3> = reader.read_positions().into_iter().flatten().map(Vec3::from).collect();
    let indices: Vec<u32> = reader
        .read_indices()
        .map_or_else(|| (0..positions.len() as u32).collect(), |own| own.into_u32().collect());
    let mut mesh = Mesh::new(positions, indices.as_chunks().0.to_vec());
    mesh.shapes[0].normals = reader.read_normals().into_iter().flatten().map(Vec3::from).collect();
    for (positions, normals, _) in reader.read_morph_targets() {
        let mut shape: Shape = mesh.shapes[0].clone();
        shape
            .positions
            .iter_mut()
            .zip(positions.into_iter().flatten())
            .for_each(|(own, by)| *own += Vec3::from(by));
        shape
            .normals
            .iter_mut()
            .zip(normals.into_iter().flatten())
            .for_each(|(own, by)| *own += Vec3::from(by));
        mesh.shapes.push(shape);
    }
    mesh.uvs = reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).map(Vec2::from).collect();
    // glTF's vertex colours are linear.
    let encoded = |[red, green, blue, alpha]: [f32; 4]| {
        [red.powf(1.0 / 2.2), green.powf(1.0 / 2.2), blue.powf(1.0 / 2.2), alpha]
            .map(|part| (part * 255.0).round() as u8)
    };
    mesh.colors =
        reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32()).map(encoded).collect();
    if let Some((indices, weights)) = reader.read_joints(0).zip(reader.read_weights(0)) {
        let influence = |(indices, weights): ([u16; 4], [f32; 4])| {
            let weighted = indices.into_iter().zip(weights);
            Influence::new(
                weighted.filter_map(|(index, weight)| Some((*joints.get(usize::from(index))?, weight))),
            )
        };
        mesh.influences = indices.into_u16().zip(weights.into_f32()).map(influence).collect();
    }
    mesh
}

/// Roughness becomes a highlight. Textures other than the base colour's are left out.
fn material(source: &gltf::Material<'_>, images: &[gltf::image::Data]) -> Material {
    let surface = source.pbr_metallic_roughness();
    let roughness =
        if surface.metallic_roughness_texture().is_some() { 0.5 } else { surface.roughness_factor() };
    Material {
        color: surface.base_color_factor().into(),
        texture: surface.base_color_texture().map(|info| {
            Arc::new(premultiplied(&images[info.texture().source().index()], source.alpha_mode()))
        }),
        emission: if source.emissive_texture().is_some() {
            Vec3::ZERO
        } else {
            source.emissive_factor().into()
        },
        specular: (1.0 - roughness) * 0.6,
        shininess: 2.0 / roughness.max(0.2).powi(4),
        alpha: match source.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Cutout(source.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Alpha::Blend,
        },
        two_sided: source.double_sided(),
        unlit: false,
    }
}

fn premultiplied(source: &gltf::image::Data, mode: AlphaMode) -> Image {
    use gltf::image::Format::{R16, R16G16, R16G16B16, R16G16B16A16};
    let bytes = if matches!(source.format, R16 | R16G16 | R16G16B16 | R16G16B16A16) { 2 } else { 1 };
    let stride = source.pixels.len() / (source.width as usize * source.height as usize).max(1);
    let pixel = |own: &[u8]| {
        let channel = |number: usize| u16::from(own[number * bytes + bytes - 1]);
        let [red, green, blue, alpha] = match stride / bytes {
            1 => [channel(0), channel(0), channel(0), 255],
            2 => [channel(0), channel(0), channel(0), channel(1)],
            3 => [channel(0), channel(1), channel(2), 255],
            _ => [0, 1, 2, 3].map(channel),
        };
        let alpha = if mode == AlphaMode::Opaque { 255 } else { alpha };
        [red, green, blue, 255].map(|part| (part * alpha / 255) as u8)
    };
    Image {
        width: source.width,
        height: source.height,
        pixels: source.pixels.chunks(stride.max(1)).map(pixel).collect(),
    }
}
